"""The course, in the order of its tabs."""

from lossapp.lesson import Lesson

LESSONS = (
    Lesson("Objectives", "lossapp.lessons.objectives"),
    Lesson("Distance", "lossapp.lessons.distance"),
    Lesson("Fitting", "lossapp.lessons.fitting"),
    Lesson("Outliers", "lossapp.lessons.outliers"),
    Lesson("Descent", "lossapp.lessons.descent"),
    Lesson("Cross-entropy", "lossapp.lessons.cross_entropy"),
    Lesson("Classifier", "lossapp.lessons.classifier"),
    Lesson("Regularisation", "lossapp.lessons.regularisation"),
    Lesson("Likelihood", "lossapp.lessons.likelihood"),
    Lesson("Designer", "lossapp.lessons.designer"),
)
