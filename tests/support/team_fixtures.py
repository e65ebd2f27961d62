import pytest

from tests.support.team import Team


@pytest.fixture
def team(taught):
    return Team(taught)


@pytest.fixture
def bob(team):
    """A second approver, on the default branch already."""
    return team.approver("bob")
