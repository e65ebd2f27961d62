from gitlessons.comparing import compare as comparing
from gitlessons.comparing.index import LessonIndex


def compare(new, others, model, clone):
    return comparing.compare(new, LessonIndex(others), model, clone)
