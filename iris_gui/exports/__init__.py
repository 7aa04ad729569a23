"""Export results as files for other programs: HTML, CSV, xlsx, GIF and ONNX. No Qt."""
