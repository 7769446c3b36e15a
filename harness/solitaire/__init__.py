"""All that is particular to the Rigged Solitaire assignment."""
