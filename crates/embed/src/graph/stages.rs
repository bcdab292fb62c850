//! Orders the work into stages: rten runs as far as it can, then the layers that it waits for follow.

use super::lift::{Layer, Step};
use rten_onnx::onnx::NodeProto;
use std::collections::{BTreeSet, HashMap};

#[derive(Default)]
pub struct Stage {
    /// The values that rten is given.
    pub reads: BTreeSet<String>,
    /// The values that rten is asked for.
    pub writes: BTreeSet<String>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy)]
struct Origin {
    /// The first stage in which the value can be read.
    stage: usize,
    by_rten: bool,
}

struct Schedule {
    stages: Vec<Stage>,
    /// Constants are absent: rten has them at hand in every stage.
    origins: HashMap<String, Origin>,
}

impl Schedule {
    /// Makes `value` available outside rten, and returns the stage from which it is.
    fn export(&mut self, value: &str) -> usize {
        let Origin { stage, by_rten } = self.origins.get(value).copied().unwrap_or(Origin { stage: 0, by_rten: true });
        if by_rten {
            self.stages[stage].writes.insert(value.to_owned());
        }
        stage
    }

    fn add_node(&mut self, node: &NodeProto) {
        let inputs: Vec<_> = node.input.iter().filter_map(|name| Some((name, *self.origins.get(name)?))).collect();
        let Some(stage) = inputs.iter().map(|(_, origin)| origin.stage).max() else { return };
        for (name, origin) in inputs {
            if origin.stage < stage || !origin.by_rten {
                self.export(name);
                self.stages[stage].reads.insert(name.clone());
            }
        }
        // An empty name stands for an optional value that is left out.
        let outputs = node.output.iter().filter(|name| !name.is_empty());
        self.origins.extend(outputs.map(|name| (name.clone(), Origin { stage, by_rten: true })));
    }

    fn add_layer(&mut self, layer: Layer) {
        let stage = self.export(&layer.input);
        self.origins.insert(layer.output.clone(), Origin { stage: stage + 1, by_rten: false });
        self.stages[stage].layers.push(layer);
        self.stages.resize_with(self.stages.len().max(stage + 2), Stage::default);
    }
}

/// Returns the stages that lead from `inputs` to `output`, and the nodes that are left for rten.
pub fn schedule(steps: Vec<Step>, inputs: &[String], output: &str) -> (Vec<Stage>, Vec<NodeProto>) {
    let mut schedule = Schedule {
        stages: vec![Stage { reads: inputs.iter().cloned().collect(), ..Stage::default() }],
        origins: inputs.iter().map(|name| (name.clone(), Origin { stage: 0, by_rten: false })).collect(),
    };
    let mut nodes = Vec::new();
    for step in steps {
        match step {
            Step::Layer(layer) => schedule.add_layer(layer),
            Step::Node(node) => {
                schedule.add_node(&node);
                nodes.push(node);
            }
        }
    }
    schedule.export(output);
    (schedule.stages, nodes)
}
