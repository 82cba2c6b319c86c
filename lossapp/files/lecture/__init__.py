"""Lectures, and their file format. docs/lecture-format.md is its description."""

from lossapp.files.lecture.file import SUFFIX, decode, encode, read
from lossapp.files.lecture.scene import Lecture, LectureError, Scene

__all__ = ["SUFFIX", "Lecture", "LectureError", "Scene", "decode", "encode", "read"]
