// What the core asks js/local-model.js to load.
import { fileURLToPath } from "node:url";

const file = (path, sha256 = null) => ({ path, sha256 });
const safetensors = (sha256) => ({ ...file("model.safetensors", sha256), config: file("config.json") });

export const english = {
  folder: null,
  cacheDir: fileURLToPath(new URL("../../.cache/models", import.meta.url)),
  baseUrl: process.env.HF_ENDPOINT || "https://huggingface.co",
  repo: "Xenova/all-MiniLM-L6-v2",
  revisions: ["main"],
  models: [file("onnx/model.onnx", "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e")],
  tokenizer: file("tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
  pooling: "mean",
};

export const multilingual = {
  ...english,
  repo: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  models: [safetensors("eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b")],
  tokenizer: file("tokenizer.json", "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
};

export const e5 = {
  ...english,
  repo: "intfloat/e5-small-v2",
  models: [safetensors()],
  tokenizer: file("tokenizer.json"),
};
