"""One upload's way through the other rooms, and the reference's answers that it is held to."""
