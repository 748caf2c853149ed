"""The worker, with real processes."""

import subprocess
import sys
from queue import Empty, SimpleQueue
from time import monotonic, sleep

import psutil
import pytest

import parlour
from parlour.engines.children import WorkerError
from parlour.engines.worker import Worker
from parlour.search.compiled import cache
from parlour.search.compiled.engine import load_cached
from playing import after

PATIENCE = 60
ENDLESS = 3600


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


@pytest.fixture
def cold(tmp_path, monkeypatch):
    monkeypatch.setenv("PARLOUR_CACHE", str(tmp_path / "cache"))


def ask(worker, match, level=8, seconds=None):
    answers = SimpleQueue()
    worker.think(match.view(match.mover()), level, 1, answers.put, seconds)
    return answers


def until(condition):
    due = monotonic() + PATIENCE
    while not (found := condition()):
        assert monotonic() < due
        sleep(0.02)
    return found


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def is_idle(process):
    return process.cpu_percent(0.2) == 0


def test_it_answers_as_the_library_does(worker):
    match = after("reversi", ["f5", "d6"])
    load_cached(match.game._kernel)
    expected = parlour.Computer(5, 60, seed=1).choose(match)
    until(lambda: ask(worker, match, 8, 0.2).get(timeout=PATIENCE).nodes > 50_000)
    assert ask(worker, match, 5, 60).get(timeout=PATIENCE).move == expected


@pytest.mark.parametrize("game", ["reversi", "checkers"])
def test_a_cancelled_search_stops_and_says_nothing(worker, game):
    match = parlour.new(game)
    if match.game._kernel:
        load_cached(match.game._kernel)
    ask(worker, match, seconds=0).get(timeout=PATIENCE)
    answers, process = ask(worker, match, seconds=ENDLESS), psutil.Process(worker._process.pid)
    until(lambda: not is_idle(process))
    worker.cancel()
    until(lambda: is_idle(process))
    assert answers.empty()


def test_a_new_question_replaces_the_old_one(worker):
    stale = [ask(worker, parlour.new("ataxx"), seconds=ENDLESS) for _ in range(5)]
    match = parlour.new("checkers")
    assert ask(worker, match, 2).get(timeout=PATIENCE).move in match.legal_moves()
    with pytest.raises(Empty):
        stale[-1].get(timeout=0.2)
    assert all(answers.empty() for answers in stale)


def test_a_dead_worker_is_restarted_and_the_question_asked_again(worker):
    match = parlour.new("ataxx")
    answers, first = ask(worker, match, seconds=0.3), worker._process
    first.kill()
    assert answers.get(timeout=PATIENCE).move in match.legal_moves()
    assert worker._process is not first


def test_a_worker_that_keeps_dying_is_reported(worker):
    answers = ask(worker, parlour.new("ataxx"), seconds=ENDLESS)

    def kill():
        if process := worker._process:
            process.kill()
        return not answers.empty()

    until(kill)
    assert "keeps stopping" in str(answers.get())
    assert ask(worker, parlour.new("ataxx"), 1).get(timeout=PATIENCE).move


def test_a_wrong_question_gets_an_error_and_the_worker_goes_on(worker):
    match, answers = parlour.new("ataxx"), SimpleQueue()
    worker.think(match.view(1), 1, 1, answers.put)
    assert isinstance(error := answers.get(timeout=PATIENCE), WorkerError)
    assert "not to move" in str(error)
    assert ask(worker, match, 1).get(timeout=PATIENCE).move in match.legal_moves()


@pytest.mark.usefixtures("cold")
def test_the_plain_search_answers_while_the_kernel_compiles(worker):
    match = parlour.new("reversi")
    assert ask(worker, match, seconds=0.05).get(timeout=PATIENCE).move in match.legal_moves()
    assert not cache.is_warm(match.game._kernel)


@pytest.mark.usefixtures("cold")
def test_the_kernel_takes_over_once_it_is_compiled(worker):
    match = after("four-in-a-row", "4453362217")
    worker.prepare(match.game)
    (compiler,) = until(psutil.Process(worker._process.pid).children)
    compiler.wait(5 * PATIENCE)
    until(lambda: ask(worker, match).get(timeout=PATIENCE).exact)


@pytest.mark.usefixtures("cold")
def test_closing_leaves_no_process(worker):
    ask(worker, parlour.new("reversi"), seconds=ENDLESS)
    process = psutil.Process(worker._process.pid)
    processes = [process, *until(process.children)]
    worker.close()
    until(lambda: not any(map(is_alive, processes)))


@pytest.mark.usefixtures("cold")
def test_the_window_imports_no_numba_and_its_death_leaves_no_process():
    code = """
import queue, sys, parlour
from parlour.engines.worker import Worker
worker, answers, view = Worker(), queue.SimpleQueue(), parlour.new("reversi").view(0)
worker.think(view, 8, 1, answers.put, 0.2)
answers.get()
worker.think(view, 8, 1, answers.put, 3600)
print([name for name in ("numba", "numpy") if name in sys.modules], flush=True)
answers.get()
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as window:
        try:
            assert window.stdout.readline() == "[]\n"
            children = until(lambda: (found := psutil.Process(window.pid).children(True))[1:] and found)
        finally:
            window.kill()
    assert len(children) == 2
    until(lambda: not any(map(is_alive, children)))
    assert not cache.is_warm(parlour.catalogue()["reversi"]._kernel), "the compiler ran on to its end"
