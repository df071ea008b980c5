"""How colours look with the three kinds of dichromacy, and how far apart two of them are.

The matrices are those for severity 1 from Machado, Oliveira and Fernandes, "A physiologically-based
model for simulation of color vision deficiency" (IEEE TVCG 15(6), 2009). They act on linear sRGB.
A distance is CIE 1976 ΔE*ab under D65, in which about 2.3 can just be noticed.
"""

import numpy as np

VISIONS = {
    "usual": np.eye(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "tritanopia": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
}
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(colours, vision):
    """Returns the linear sRGB that somebody with this vision sees in place of 8-bit colours."""
    shares = np.asarray(colours) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1)


def lab(colours, vision):
    xyz = seen(colours, vision) @ _TO_XYZ.T / _TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz * 841 / 108 + 4 / 29).T
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)]).T


def distance(first, second, vision):
    return float(np.linalg.norm(lab(first, vision) - lab(second, vision)))
