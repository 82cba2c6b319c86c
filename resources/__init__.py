"""Lesson text, data sets, lectures, the font and the icon."""
