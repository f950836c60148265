"""Shipped weights, language packs and the ONNX Runtime set-up."""
