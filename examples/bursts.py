"""Plots one quick reach: the hand's speed, and the bursts of an agonist and an antagonist, beside people's.

    python3 bursts.py bursts.png

It needs Matplotlib, which is Debian's python3-matplotlib.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import sinew

START, GOAL = (0.27, 0.93, 0.2), (0.33, 1.21, 0.17)  # m
DURATION = 0.25  # s
TIMES = np.arange(-0.05, 0.45, 0.01)  # s from the command
MUSCLES = {"biceps_long_r": "Biceps", "triceps_lateral_r": "Triceps"}


def record() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The hand's places and the muscles' activations, a row for each of TIMES."""
    model = sinew.Model("arm")
    columns = [model.channel_names("activation").index(name) for name in MUSCLES]
    places, activations = [], []
    with sinew.World() as world:
        agent = world.add(model)
        agent.reach("right_hand", START)
        goal = world.add_thing(sinew.Shape.POINT, state=sinew.ThingState(GOAL))
        world.step(2)
        for time in TIMES:
            if np.isclose(time, 0):
                agent.reach_for("right_hand", goal, DURATION)
            places.append(agent.read("effectors")[:3])
            activations.append(agent.read("activation")[columns])
            world.step(0.01)
    return np.array(places), np.array(activations)


def burst(start: float, end: float) -> NDArray[np.float64]:
    """A bell of height 1, between these shares of the move. Over a whole move, it is the minimum-jerk speed."""
    share = np.clip((TIMES / DURATION - start) / (end - start), 0, 1)
    return np.asarray(16 * (share * (1 - share)) ** 2)


def main() -> None:
    places, activations = record()
    figure, axes = plt.subplots(2, 2, sharex=True, figsize=(8, 4.5), layout="constrained")
    (speed, bell), (ours, theirs) = axes
    speed.plot(TIMES, np.linalg.norm(np.gradient(places, TIMES, axis=0), axis=1), "k")
    speed.set(title="Sinew's arm", ylabel="Hand's speed, m/s")
    bell.sharey(speed)
    bell.plot(TIMES, 15 / 8 * np.linalg.norm(np.subtract(GOAL, START)) / DURATION * burst(0, 1), "k")
    bell.set(title="People: one peak (minimum jerk)")
    ours.plot(TIMES, activations, label=list(MUSCLES.values()))
    ours.set(xlabel="Time from the command, s", ylabel="Activation", ylim=0)
    ours.legend(frameon=False)
    theirs.plot(TIMES, burst(-0.1, 0.5) + 0.4 * burst(0.8, 1.3), TIMES, 0.6 * burst(0.4, 0.9))
    theirs.set(title="People: three bursts (sketched)", xlabel="Time, s", yticks=[], ylim=0)
    figure.savefig(sys.argv[1], dpi=90)


if __name__ == "__main__":
    main()
