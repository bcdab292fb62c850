// What the core asks js/local-model.js to load by default.
import { fileURLToPath } from "node:url";

export const spec = {
  folder: null,
  namesInFolder: ["model.onnx", "onnx/model.onnx"],
  cacheDir: fileURLToPath(new URL("../../.cache/models", import.meta.url)),
  baseUrl: "https://huggingface.co",
  repo: "Xenova/all-MiniLM-L6-v2",
  files: {
    model: { path: "onnx/model.onnx", sha256: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e" },
    tokenizer: { path: "tokenizer.json", sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0" },
  },
  pooling: "mean",
};
