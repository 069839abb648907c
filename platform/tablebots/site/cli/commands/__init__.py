"""One module for each command, holding a function of the same name.

Every module here is imported at each start, so they import Django, OpenCV and NumPy inside their functions.
"""
