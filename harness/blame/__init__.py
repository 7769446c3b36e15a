"""Which members are at fault: the smallest set whose replacement makes the cases pass."""
