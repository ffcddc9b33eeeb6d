"""Each notebook's exercises, and in questions/ its questions. They hold the answers, so reading spoils the fun."""
