"""What moves: the playable board, the editor, replays and sliders. web/ is their half in the browser."""
