"""From folders, zips and LMS downloads to submissions."""
