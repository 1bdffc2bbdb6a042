import copy
import pickle
import unittest
import warnings

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

import sinew.gym


def total_reward(env, pattern, target):
    env.reset(options={"target": target})
    names = env.unwrapped.model.channel_names("excitation")
    action = np.array([0.4 * (pattern in name) for name in names], dtype=np.float32)
    return sum(env.step(action)[1] for _ in range(40))


def play(env, steps):
    env.action_space.seed(1)
    return np.array([env.step(env.action_space.sample())[0] for _ in range(steps)])


class Environments(unittest.TestCase):
    def test_each_passes_gymnasium_s_checks(self):
        kinds = [(name, "excitations") for name in gymnasium.registry if name.startswith("Sinew/")]
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*normalized space")
            for name, actions in kinds + [(f"Sinew/{name}", "goals") for name in ("Look-v0", "Reach-v0", "Walk-v0")]:
                check_env(gymnasium.make(name, actions=actions).unwrapped, skip_render_check=name != "Sinew/Reach-v0")

    def test_flexors_earn_more_than_extensors_for_a_raised_target(self):
        arm = gymnasium.make("Sinew/Arm-v0")
        self.assertEqual(arm.spec.kwargs["body"], "arm-1")
        raised = [0.3, 1.2, 0.2]
        self.assertGreater(total_reward(arm, "brachialis", raised), 0.8 * total_reward(arm, "triceps", raised))

    def test_an_observation_is_what_the_agent_reads(self):
        env = sinew.gym.MuscleEnv("arm", "right_hand")
        env.reset(seed=3)
        observation = play(env, 5)[-1]
        hand = env.agent.read("effectors")[:3]
        expected = [*(env.agent.read(name) for name in ("q", "speed", "activation")), env.target, env.target - hand]
        np.testing.assert_allclose(observation, np.concatenate(expected), atol=1e-6)

    def test_only_the_new_versions_vary_their_starts(self):
        for name, varies in [("Arm-v1", False), ("Reach-v0", True), ("Stand-v0", True)]:
            env = gymnasium.make(f"Sinew/{name}")
            self.assertEqual((env.reset(seed=1)[0][:7] != env.reset(seed=2)[0][:7]).any(), varies)

    def test_copies_and_pickles_go_on_alike(self):
        for env in [
            gymnasium.make("Sinew/Reach-v0"),
            gymnasium.make("Sinew/Walk-v0", actions="goals"),
            gymnasium.make_vec("Sinew/Reach-v0", 3, actions="goals", max_episode_steps=4),
        ]:
            env.reset(seed=1)
            play(env, 3)
            twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
            expected = play(env, 6)
            for twin in twins:
                np.testing.assert_array_equal(play(twin, 6), expected)

    def test_a_vector_is_the_same_on_any_threads_and_starts_again_by_itself(self):
        played = []
        for threads in (1, 3):
            env = gymnasium.make_vec("Sinew/Stand-v0", 5, threads=threads)
            self.assertIsInstance(env, sinew.gym.MuscleVectorEnv)
            env.reset(seed=2)
            steps = [env.step(np.zeros(env.action_space.shape)) for _ in range(60)]
            played.append([step[0] for step in steps])
        np.testing.assert_array_equal(*played)
        fall = next(i for i, step in enumerate(steps) if step[2][0])
        self.assertTrue(15 < fall < 50 and steps[fall][4]["fell"][0])
        self.assertEqual((steps[fall + 1][1][0], steps[fall + 1][2][0]), (0, False))

    def test_the_nervous_system_meets_the_goals_that_it_is_given(self):
        arm = gymnasium.make("Sinew/Reach-v0", actions="goals")
        arm.reset(seed=1)
        goal = [*(arm.unwrapped.target - [0.03, 0.8, 0.22]), 0.2]
        hand = [arm.step(goal)[0][-3:] for _ in range(20)]
        self.assertGreater(np.linalg.norm(hand[0]), 0.1)
        self.assertLess(np.linalg.norm(hand[-1]), 0.03)
        walk = gymnasium.make("Sinew/Walk-v0", actions="goals")
        walk.reset(seed=1, options={"target": [1, 0, 0]})
        steps = [walk.step([1, 0]) for _ in range(50)]
        self.assertFalse(any(step[2] for step in steps))
        self.assertGreater(sum(step[1] for step in steps[30:]), 0.8 * 2)

    def test_a_picture_shows_the_muscles_that_work(self):
        env = gymnasium.make("Sinew/Arm-v1", render_mode="rgb_array")
        reds = []
        for level in (0, 1):
            env.reset(seed=1)
            for _ in range(5):
                env.step(np.full(env.action_space.shape, level, np.float32))
            picture = env.render().astype(int)
            reds.append((picture[..., 0] > 2 * picture[..., 2]).sum())
        self.assertTrue(reds[0] == 0 and reds[1] > 2000)

    def test_bad_use_is_refused(self):
        env = sinew.gym.MuscleEnv()
        for act in (np.zeros(3), np.full(env.action_space.shape, np.nan)):
            self.assertRaises(sinew.BadInputError, env.step, act)
        env.close()
        self.assertRaises(sinew.BadInputError, env.step, env.action_space.sample())
        self.assertRaises(ValueError, sinew.gym.MuscleEnv, "arm", "left_foot")
        self.assertRaises(ValueError, sinew.gym.MuscleEnv, "arm", task="stand")


unittest.main()
