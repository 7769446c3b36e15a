"""What a run folder of an earlier release lacks, or says differently.

Renamed settings are in model/former_names.py, since any rubric may have them.
"""
