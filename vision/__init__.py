"""From paper to program and back: read a photo, draw the deck."""

import os

# One photo is read on one core. This must be set before OpenCV is imported: calling `cv2.setNumThreads`
# in a forked worker can hang it.
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
# A damaged file gets our own message, without OpenCV's on standard error beside it.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
