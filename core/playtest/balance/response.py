"""A smooth curve through noisy results, with its own doubt: Gaussian process regression."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

Floats = NDArray[np.float64]
# Before any game, a key is expected to bend the curve over about half of its range.
_USUAL_LENGTH, _LENGTH_DOUBT = np.log(0.5), 0.7
_SIZE_DOUBT = 1.5


class Response:
    """`points` has a row for each result, and runs from 0 to 1 along each key's range."""

    def __init__(self, points: Floats, means: Floats, variances: Floats) -> None:
        self._points, self._noise = points, np.diag(variances)
        self._level = float(means.mean())
        self._heights = means - self._level
        size = np.log(np.sqrt(means.var() + variances.mean()))
        usual = np.array([size, size, *[_USUAL_LENGTH] * points.shape[1]])
        doubt = np.array([_SIZE_DOUBT, _SIZE_DOUBT, *[_LENGTH_DOUBT] * points.shape[1]])

        def surprise(shape: Floats) -> float:
            covariance = self._kernel(points, points, shape) + self._noise
            misfit = self._heights @ np.linalg.solve(covariance, self._heights)
            oddness = (((shape - usual) / doubt) ** 2).sum()
            return float(misfit + np.linalg.slogdet(covariance)[1] + oddness)

        bounds = list(zip(usual - 3 * doubt, usual + 2 * doubt, strict=True))
        self._shape: Floats = minimize(surprise, usual, method="L-BFGS-B", bounds=bounds).x
        self._inverse = np.linalg.inv(self._kernel(points, points, self._shape) + self._noise)

    @staticmethod
    def _kernel(one: Floats, other: Floats, shape: Floats) -> Floats:
        """A slope, and bends on top of it (Matern 5/2). `shape` has the logarithms of their sizes,
        and of each key's length."""
        slope, bends = np.exp(2 * shape[:2])
        apart = np.sqrt(5 * (((one[:, None] - other[None]) / np.exp(shape[2:])) ** 2).sum(axis=2))
        straight = 1 + 4 * (one - 0.5) @ (other - 0.5).T
        kernel: Floats = slope * straight + bends * (1 + apart + apart**2 / 3) * np.exp(-apart)
        return kernel

    def at(self, points: Floats) -> tuple[Floats, Floats]:
        """The likely results, and their standard deviations."""
        links = self._kernel(points, self._points, self._shape)
        weights, (slope, bends) = links @ self._inverse, np.exp(2 * self._shape[:2])
        unseen = slope * (1 + 4 * ((points - 0.5) ** 2).sum(axis=1)) + bends
        doubt = np.sqrt(np.maximum(0, unseen - (weights * links).sum(axis=1)))
        return self._level + weights @ self._heights, doubt
