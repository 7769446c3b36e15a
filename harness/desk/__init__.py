"""The marking desk: the class report, served with editing."""
