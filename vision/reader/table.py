"""The table's plane, worked out from the sizes and directions of the strips on it."""

from dataclasses import dataclass

import numpy as np

from vision.reader.frames import Floats, flipped, module_size

SPREADS = np.array([0.07, 0.06, 0.06, 0.014])
"""A strip's usual distance from its ideal: in width, shear (radians), how askew it was laid (radians), and length."""
USUAL_TILT = 0.45
"""How much the scale changes over the picture's longest side. A phone at 40 degrees gives about 1."""
CUT_WEIGHT = 0.3
"""How much the width of a narrow strip counts. Scissors can make a strip narrower, but never wider."""
ROUNDS = 7


@dataclass(frozen=True)
class Table:
    """Maps the picture to the table seen from above, in modules, with x along the rows and y down the tree."""

    matrix: Floats

    def place(self, points: Floats) -> Floats:
        return _project(self.matrix, points)

    def in_picture(self, places: Floats) -> Floats:
        return _project(np.linalg.inv(self.matrix), places)

    def frames(self, frames: Floats) -> Floats:
        """Frames of the picture as frames on the table."""
        return _project_frames(self.matrix, frames)

    def frames_in_picture(self, frames: Floats) -> Floats:
        return _project_frames(np.linalg.inv(self.matrix), frames)

    def flipped(self, across: int, along: int) -> "Table":
        return Table(np.diag([across, along, 1]) @ self.matrix)


def _project(matrix: Floats, points: Floats) -> Floats:
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def _project_frames(matrix: Floats, frames: Floats) -> Floats:
    """Takes one matrix or a stack of them."""
    mapped = frames @ matrix[..., None, :, :2].swapaxes(-1, -2)
    mapped[..., 0, :] += matrix[..., None, :, 2]
    depth = mapped[..., :1, 2:]
    centres = mapped[..., :1, :2] / depth
    return np.concatenate([centres, (mapped[..., 1:, :2] - centres * mapped[..., 1:, 2:]) / depth], axis=-2)


def fit_table(frames: Floats, sizes: Floats, trust: Floats, longest_side: int) -> Table:
    """The plane on which most of the frames are upright and square, with modules of the given `sizes`.

    The frames must point roughly the same way. `trust`, from 0 to 1, weighs each.
    """
    module = np.median(module_size(frames))
    centre = frames[:, 0].mean(axis=0)
    normalise = np.array([[1, 0, -centre[0]], [0, 1, -centre[1]], [0, 0, module]]) / module
    frames = _project_frames(normalise, frames)
    frames[:, 1:] /= sizes[:, None, None]
    tilt_unit = USUAL_TILT * module / longest_side

    def matrices(guesses: Floats) -> Floats:
        built = np.zeros((len(guesses), 3, 3))
        built[:, :2, :2], built[:, 2, :2], built[:, 2, 2] = (
            guesses[:, :4].reshape(-1, 2, 2),
            guesses[:, 4:] * tilt_unit,
            1,
        )
        return built

    guess = np.r_[np.linalg.pinv(np.median(frames[:, 1:], axis=0).T).ravel(), 0, 0]
    nudge = 1e-5
    for round_ in range(ROUNDS):
        errors = _errors(_project_frames(matrices(guess + np.vstack([np.zeros(6), nudge * np.eye(6)])), frames))
        # Outliers count for less and less, once the fit has had its chance to come near them.
        weights = np.sqrt(trust[:, None] / (1 + (errors[0] / max(8 / 2**round_, 2)) ** 2))
        weights[errors[0, :, 0] < -1, 0] *= CUT_WEIGHT
        slopes = ((errors[1:] - errors[0]) * weights / nudge).reshape(6, -1).T
        wanted = np.r_[-(errors[0] * weights).ravel(), -guess[4:]]
        guess = guess + np.linalg.lstsq(np.vstack([slopes, np.eye(6)[4:]]), wanted)[0]
    return Table(matrices(guess[None])[0] @ normalise)


def _errors(frames: Floats) -> Floats:
    """Shape (..., 4), in units of SPREADS."""
    across, along = (frames[..., axis, 0] + 1j * frames[..., axis, 1] for axis in (1, 2))
    shape, pose = np.log(1j * across / along), np.log(along / 1j)
    return np.asarray(np.stack([shape.real, shape.imag, pose.imag, pose.real], axis=-1) / SPREADS)


def pointing_one_way(frames: Floats, trust: Floats) -> tuple[Floats, np.ndarray, np.ndarray]:
    """Find the strip that most others are like, in size and direction.

    Returns the frames turned by half a circle where that points them its way, -1 or 1 for which were turned, and
    which of them are like it.
    """
    along = frames[:, 2, 0] + 1j * frames[:, 2, 1]
    unlike = np.log((along / along[:, None]) ** 2) / 2
    usual = ((np.abs(unlike) < 0.3) @ trust * trust**0.1).argmax()
    signs = np.where((along / along[usual]).real < 0, -1, 1)
    alike = (np.abs(unlike[usual].real) < 0.5) & (np.abs(unlike[usual].imag) < 0.7)
    return np.where(signs[:, None, None] < 0, flipped(frames, -1, -1), frames), signs, alike
