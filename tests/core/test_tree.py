"""Variations, copies and comments, and the files that hold them."""

import copy
import json
import pickle

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import parlour
from core.toys import Cup, Nim, Pennies
from parlour import FileError, IllegalMoveError, Match, MoveError
from parlour.core.events import Chance, Played
from parlour.formats import saves


def reloaded(match):
    return saves.to_match(saves.decode(saves.encode(saves.of_match(match))), match.game)


def pickled(match):
    return pickle.loads(pickle.dumps(match))


COPIERS = [Match.copy, copy.copy, copy.deepcopy, pickled]


class Endless(Nim):
    def play(self, position, move):
        return position[0], 1 - position[1]


def study(*lines):
    """A game of Reversi with these lines, and the cursor at the end of the last."""
    match = parlour.new("reversi", seed=1)
    for line in lines:
        match.go_to(0)
        for move in line.split():
            match.branch(move)
    return match


def lines_of(match):
    """Each line from the start to its end, the main line first."""
    lines, line = [], []
    for depth, node in match._tree.walk():
        line[depth:] = [node.turn.move]
        if not node.children:
            lines.append(" ".join(line[1:]))
    return lines


def contents(match):
    return [
        (depth, node.turn.events, node.comment, node.preface, node.marks, node.clock)
        for depth, node in match._tree.walk()
    ]


# Changing the tree.


def test_a_branch_keeps_what_followed_and_follows_what_is_there():
    match = study("f5 d6 c3", "f5 f6 e6", "F5 d6")
    assert lines_of(match) == ["f5 d6 c3", "f5 f6 e6"]
    assert (match.moves, match.variations, match.can_redo) == (["f5", "d6"], ["c3"], True)


def test_going_back_and_forth_stays_on_the_line():
    match = study("f5 d6 c3", "f5 f6 e6 f4")
    match.go_to(0)
    match.go_to(3)
    match.redo()
    assert match.moves == [event.move for event in match.events] == ["f5", "f6", "e6", "f4"]


def test_a_refused_branch_changes_nothing():
    match = study("f5 d6", "f5")
    with pytest.raises(IllegalMoveError):
        match.branch("a1")
    assert (lines_of(match), match.can_redo) == (["f5 d6"], True)


@pytest.mark.parametrize(
    ("move", "lines"),
    [
        ("f4", ["f5 f4", "f5 f6 e6"]),
        ("d6", ["f5 d6", "f5 f6 e6"]),
        ("f6", ["f5 f6 e6"]),
    ],
)
def test_play_after_undo_drops_the_line_that_was_undone_and_no_other(move, lines):
    match = study("f5 d6 c3", "f5 f6 e6", "f5 d6 c5")
    match.go_to(1)
    match.play(move)
    assert (lines_of(match), match.moves) == (lines, ["f5", move])


def test_promoting_moves_up_every_turn_of_the_line():
    match = study("f5 d6", "d3 c5", "d3 c3 c4", "d3 c3 b3")
    match.go_to(1)
    match.promote()
    assert (lines_of(match), match.moves) == (["d3 c3 b3", "d3 c3 c4", "d3 c5", "f5 d6"], ["d3"])


def test_pruning_the_main_line_leaves_the_next_one_in_its_place():
    match = study("f5 d6 c3", "f5 f6", "f5 d6")
    match.prune()
    assert (lines_of(match), match.moves, match.can_redo) == (["f5 f6"], ["f5"], True)
    match.prune()
    with pytest.raises(MoveError, match="no move to delete"):
        match.prune()


@pytest.mark.parametrize(
    ("line", "change", "keeps_result"),
    [
        ("f5 f6", Match.prune, True),
        ("f5 f6", lambda match: (match.undo(), match.play("f4")), True),
        ("f5 d6", Match.promote, True),
        ("f5 f6", Match.promote, False),
        ("f5 d6", Match.prune, False),
        ("f5 d6", lambda match: (match.undo(), match.play("f4")), False),
    ],
)
def test_the_result_goes_only_with_the_end_of_the_main_line(line, change, keeps_result):
    match = study("f5 d6 c3", "f5 f6", line)
    match.tags |= {"Result": "1-0", "Event": "Club"}
    change(match)
    assert list(match.tags) == ["Result"] * keeps_result + ["Event"]


def test_a_resigned_game_can_be_tried_on_from_before_its_end():
    match = study("f5")
    match.resign(1)
    match.undo()
    match.branch("d6")
    assert (match.outcome, reloaded(match).outcome.reason) == (None, "resignation")
    match.undo()
    assert match.variations == ["d6"]


def test_a_line_that_is_followed_again_keeps_its_chance():
    match = Match(Cup(), 1, events=[Chance("1"), Played(0, "odd"), Chance("6")])
    for move in "even", "odd":
        match.undo()
        match.branch(move)
    assert match.state == (6, 1, 1)


def test_a_round_branches_as_one():
    match = parlour.new(Pennies())
    for second in "heads", "tails":
        match.branch(second, 1)
        match.branch("heads", 0)
        match.undo()
    assert match.variations == ["heads heads", "heads tails"]
    assert contents(reloaded(match)) == contents(match)


# Comments.


def test_comments_are_a_real_dictionary_that_writes_through():
    match = study("f5 d6")
    comments = match.comments
    comments[0] = "start"
    comments |= {1: "", 2: "second", 9: "to come"}
    assert comments.setdefault(2, "other") == comments.pop(2) == "second"
    assert isinstance(comments, dict)
    assert comments == match.comments == reloaded(match).comments == {0: "start", 1: "", 9: "to come"}
    assert json.loads(json.dumps(comments)) == {"0": "start", "1": "", "9": "to come"}
    for duplicate in comments.copy(), copy.copy(comments), copy.deepcopy(comments), pickled(comments):
        duplicate.clear()
    del match.comments[9]
    assert match.comments == {0: "start", 1: ""}
    with pytest.raises(KeyError):
        del match.comments[9]
    match.comments = {2: "only"}
    assert match.comments == {2: "only"}


def test_a_comment_may_be_written_before_its_move():
    match = study("f5")
    match.comments[2] = "early"
    match.play("d6")
    match.undo()
    match.branch("f6")
    assert (match.comments, reloaded(match).comments) == ({}, {2: "early"})


def test_a_comment_past_the_main_line_is_not_given_to_a_longer_variation():
    match = study("f5", "d3 c3", "f5")
    match.comments[2] = "to come"
    assert reloaded(match).comments == {2: "to come"}


def test_a_comment_inside_a_round_is_pruned_with_it():
    match = Match(Pennies(), events=[Played(0, "heads"), Played(1, "heads")])
    match.comments = {0: "start", 1: "inside", 2: "after"}
    match.prune()
    assert match.comments == {0: "start"}


# Copies.


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_is_the_same_and_independent(copier):
    match = study("f5 d6", "f5 f6 e6")
    match.undo()
    match.tags["Event"] = "Club"
    match.comments |= {3: "mine", 7: "to come"}
    other = copier(match)
    assert (contents(other), other.events, other.moves) == (contents(match), match.events, ["f5", "f6"])
    assert (other.tags, other.comments, other.seed) == (match.tags, match.comments, match.seed)
    other.comments.clear()
    other.tags.clear()
    other.promote()
    other.play("c4")
    assert (lines_of(match), match.moves) == (["f5 d6", "f5 f6 e6"], ["f5", "f6"])
    assert (match.tags, match.comments) == ({"Event": "Club"}, {3: "mine", 7: "to come"})


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_has_its_own_pending_move(copier):
    match = parlour.new(Pennies())
    match.play("tails", 1)
    other = copier(match)
    other.play("heads")
    assert (other.moves, match.moves, match.to_move) == (["heads", "tails"], [], (0,))


@pytest.mark.parametrize("copier", [*COPIERS, reloaded])
def test_a_game_5000_moves_deep_with_a_variation_inside_each_variation(copier):
    match = parlour.new(Endless())
    for _ in range(5000):
        match.play("1")
        match.undo()
        match.branch("2")
    assert contents(copier(match)) == contents(match)
    match.promote()
    assert copier(match).moves == ["2"] * 5000


# Files.


def version(match):
    return json.loads(saves.encode(saves.of_match(match)))["version"]


def test_only_what_is_new_needs_version_2():
    match = study("f5 d6", "f5 f6")
    match.comments[1] = "First."
    assert version(match) == 2
    match.prune()
    assert version(match) == 1
    assert {"annotations", "variations"}.isdisjoint(json.loads(saves.encode(saves.of_match(match))))
    match._node.marks = ("!",)
    assert (version(match), reloaded(match).moves) == (2, ["f5"])


@pytest.mark.parametrize("line", ["f5", "f5 f6", "f5 d6 c3"])
def test_a_game_with_variations_opens_at_the_end_of_its_main_line(line, tmp_path):
    study("f5 d6 c3", "f5 f6", line).save(tmp_path / "game.parlour")
    assert parlour.load(tmp_path / "game.parlour").moves == ["f5", "d6", "c3"]


def test_an_early_end_does_not_overwrite_the_notes_on_the_last_move():
    match = study("f5")
    match._node.marks = ("?",)
    match.resign(0)
    match._node.clock = 3.0
    assert [node.marks for node in reloaded(match)._line] == [(), ("?",), ()]


def test_a_variation_whose_comment_is_not_text_is_not_saved(tmp_path):
    match = study("f5", "d3")
    match.comments[1] = 5
    with pytest.raises(FileError, match="Comments must be text"):
        match.save(tmp_path / "game.parlour")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"line": 2}, "Variation 2: It branches from a line that does not come before it"),
        ({"line": -1}, "Variation 2: It branches from a line that does not come before it"),
        ({"after": 3}, "Variation 2: Its line does not go on after move 3"),
        ({"after": -1}, "Variation 2: Its line does not go on after move -1"),
        ({"events": []}, "Variation 2: It does not end with a whole turn"),
        ({"events": [{"event": "move", "seat": 0, "move": "a1"}]}, "Variation 2: a1 would not flip"),
        ({"events": [{"event": "chance", "result": "6"}]}, "Variation 2: No chance is due"),
        ({"comments": {"2": "Lost."}}, "Variation 2: There is no move 2 to annotate"),
        ({"annotations": {"9": {"marks": ["!"]}}}, "Variation 2: There is no move 9 to annotate"),
        ({"annotations": {"3": {"clock": "soon"}}}, "damaged"),
        ({"colour": "red"}, "damaged"),
    ],
)
def test_a_damaged_variation_is_refused_with_the_cause(tmp_path, damage, cause):
    study("f5 d6", "f5 f6 e6", "f5 f6 c4").save(path := tmp_path / "game.parlour")
    saved = json.loads(path.read_bytes())
    saved["variations"][1] |= damage
    path.write_text(json.dumps(saved))
    with pytest.raises(FileError, match=cause):
        parlour.load(path)


# Against a model.

MOVES = st.sampled_from("12")


class Model(RuleBasedStateMachine):
    """The tree as dictionaries by the moves from the start, each with the next moves in order."""

    def __init__(self):
        super().__init__()
        self.match = parlour.new(Endless())
        self.next_moves, self.comments = {"": []}, {}
        self.line = self.here = ""

    def go(self, here):
        self.line = self.here = here
        while self.next_moves[self.line]:
            self.line += self.next_moves[self.line][0]

    def delete(self, moves):
        self.next_moves[moves[:-1]].remove(moves[-1])
        self.next_moves = {at: ahead for at, ahead in self.next_moves.items() if not at.startswith(moves)}
        self.comments = {at: text for at, text in self.comments.items() if at in self.next_moves}

    def add(self, move):
        if move not in self.next_moves[self.here]:
            self.next_moves[self.here].append(move)
            self.next_moves[self.here + move] = []
        if self.line.startswith(self.here + move):
            self.here += move
        else:
            self.go(self.here + move)

    @rule(moves=st.text("12", min_size=1, max_size=3))
    def branch(self, moves):
        for move in moves:
            self.match.branch(move)
            self.add(move)

    @rule(move=MOVES)
    def play(self, move):
        self.match.play(move)
        undone = self.line[len(self.here) :][:1]
        if undone == move:
            for later in self.next_moves[self.here + move].copy():
                self.delete(self.here + move + later)
        elif undone:
            self.delete(self.here + undone)
        self.line = self.here
        self.add(move)

    @rule(data=st.data())
    def go_to(self, data):
        self.match.go_to(count := data.draw(st.integers(0, len(self.line))))
        self.here = self.line[:count]

    @rule()
    def promote(self):
        self.match.promote()
        for count, move in enumerate(self.line):
            self.next_moves[self.line[:count]].sort(key=lambda other, move=move: other != move)

    @precondition(lambda self: self.here)
    @rule()
    def prune(self):
        self.match.prune()
        self.delete(self.here)
        self.go(self.here[:-1])

    @rule(text=st.text(min_size=1, max_size=4), clock=st.none() | st.floats(0, 600))
    def annotate(self, text, clock):
        self.match.comments[len(self.here)] = self.comments[self.here] = text
        node = self.match._node
        node.clock, node.marks, node.preface = clock, tuple(text[1:]), text[2:]

    @rule(copier=st.sampled_from(COPIERS))
    def copy(self, copier):
        self.match = copier(self.match)

    @invariant()
    def agrees(self):
        match = self.match
        assert ("".join(match.moves), "".join(event.move for event in match.events)) == (self.here, self.line)
        assert match.variations == self.next_moves[self.here]
        assert match.comments == {
            len(at): text for at, text in self.comments.items() if self.line.startswith(at)
        }
        ends = [at for at, ahead in self.next_moves.items() if not ahead]
        ends.sort(
            key=lambda end: [self.next_moves[end[:count]].index(move) for count, move in enumerate(end)]
        )
        assert lines_of(match) == [" ".join(end) for end in ends]

    @invariant()
    def survives_a_file(self):
        assert contents(reloaded(self.match)) == contents(self.match)


TestAgainstAModel = Model.TestCase
TestAgainstAModel.settings = settings(max_examples=40, deadline=None, derandomize=True, database=None)
