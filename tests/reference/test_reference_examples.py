"""Each worked example, played by the engine: its printed numbers must be the engine's."""

import pytest
from rule_ids import RULE_IDS, card_of
from worked import EXAMPLES


@pytest.mark.parametrize("rule", RULE_IDS)
def test_the_worked_example_agrees_with_the_engine(pages, rule):
    printed = " ".join(card_of(pages, rule).select_one(".example").get_text().split())
    phrases = list(EXAMPLES[rule]())
    assert phrases
    for phrase in phrases:
        assert phrase in printed
