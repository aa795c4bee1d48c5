"""The files of the data folder, and writing several of them as one."""
