import pytest
from gitlessons.llm.answers import object_in


@pytest.mark.parametrize("answer", ['{"a": 1}', '```json\n{"a": 1}\n```', 'Here it is: {"a": 1}. Or {this}.'])
def test_an_object_is_found_in_whatever_a_model_puts_around_it(answer):
    assert object_in(answer) == {"a": 1}


@pytest.mark.parametrize("answer", ["", "no", '{"a": ', '{"a": ' * 5000], ids=range(4))
def test_anything_else_is_no_object(answer):
    assert object_in(answer) is None
