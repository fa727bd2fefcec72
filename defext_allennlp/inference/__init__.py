"""Running a model without torch: windows, word pieces, decoding, linking, ONNX graphs."""
