"""Style, judged only on what the student wrote. A blatant fault loses; a doubtful one is review."""
