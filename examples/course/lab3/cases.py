from scores import average, count_passes, gaps

from harness.authoring import case, look


@case("average", weight=3, each=[[4], [1, 2], [70, 45, 90]])
def mean(scores):
    """The mean of the scores is returned."""
    look(average(scores))


@case("average")
def no_scores():
    """With no scores, 0 is returned."""
    look(average([]))


@case("gaps", each=[[], [1, 2], [70, 45, 90]])
def distances(scores):
    """Each score's distance above the mean is returned."""
    look(gaps(scores))


@case("count_passes", weight=2, each=[[], [80], [10, 80, 95]])
def passes(scores):
    """Scores above 50 are counted."""
    look(count_passes(scores))


@case("count_passes", each=[[50], [49, 50, 51]])
def borderline(scores):
    """A score of exactly 50 passes."""
    look(count_passes(scores))
