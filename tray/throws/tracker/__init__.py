"""The half of the pipeline that reads: which dice lie in the tray, and which of them were thrown."""
