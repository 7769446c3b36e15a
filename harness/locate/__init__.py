"""The search for the faulty line: rank, propose, verify, then say how sure."""
