import pytest

from lux_emu import LuxError, Trial

CALLS = ("start", "stop", "stop_all", "set")

# A hit comes two frames late, so frames 3 and 4 run twice, and the sound of frame 3 with them.
LATE = {
    "ticks": 20,
    "moves": {"slash": {"length": 10, "events": [{"frame": 3, "do": "sound", "cue": 12}]}},
    "input": [
        {"frame": 0, "side": "p1", "do": "play", "move": "slash"},
        {"frame": 3, "late": 2, "side": "p2", "do": "damage", "amount": 1},
    ],
}


def judge(trial, heard_steps):
    step = "live"
    for request in trial:
        if request["call"] == "begin_step":
            step = request["kind"]
        elif request["call"] in CALLS and step in heard_steps:
            trial.deliver(request)
    return trial.verdict()


def test_a_gate_that_lets_all_through_doubles_a_rerun_sound():
    verdict = judge(Trial(LATE, exact=True), {"live", "resimulated"})
    assert (bool(verdict), verdict.counts["doubled"]) == (False, 1)
    assert [(finding.fault, finding.id, finding.frame) for finding in verdict.findings] == [
        ("doubled", 12, 3)
    ]


def test_a_gate_that_mutes_the_rerun_passes_there():
    assert judge(Trial(LATE, exact=True), {"live"}).passed


def test_a_gate_that_takes_no_request_loses_the_sound():
    trial = Trial(LATE, exact=True)
    assert trial.verdict().counts["lost"] == 1
    assert (trial.verdict().counts["lost"], list(trial)) == (1, [])


def test_the_same_gate_loses_sounds_online_on_both_peers(examples):
    verdicts = [judge(Trial(examples / "online.toml", seed=1, peer=peer), {"live"}) for peer in ("p1", "p2")]
    assert all(verdict.counts["lost"] > 0 for verdict in verdicts)
    assert verdicts[0] != verdicts[1]


def test_a_seed_gives_the_same_requests_again(examples):
    requests = [list(Trial(examples / "online.toml", seed=seed)) for seed in (3, 3, 4)]
    assert requests[0] == requests[1] != requests[2]
    assert requests[0][0]["call"] == "settings"


def test_only_a_call_to_the_game_is_delivered_and_only_before_the_verdict():
    trial = Trial(LATE)
    with pytest.raises(LuxError, match="begin_step"):
        trial.deliver({"call": "begin_step"})
    trial.verdict()
    with pytest.raises(LuxError, match="verdict"):
        trial.deliver({"call": "start", "id": 12})


def test_a_trial_of_no_ticks_is_refused():
    with pytest.raises(LuxError, match="ticks"):
        Trial({})
