"""What comes with duelscript as plugins, written as a stranger's would be."""
