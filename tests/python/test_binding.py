import gc
import unittest

import numpy as np

import sinew


class Binding(unittest.TestCase):
    def test_a_crowd_walks_looks_and_is_restored(self):
        model = sinew.Model("human")
        world = sinew.World(threads=2, seed=3)
        details = [sinew.Detail.KINEMATIC, sinew.Detail.NECK, sinew.Detail.UPPER_BODY]
        agents = [world.add(model, (0, 0, 2 * i, 0), detail=detail) for i, detail in enumerate(details)]
        world.set_interests([[5, 2, 1, 0.5]])
        world.set_interests([])
        agents[1].look_at((50, 1.6, -48))
        agents[2].reach("right_hand", (0.35, 1.2, 4.2))
        agents[2].set_tone(0.4)
        agents[0].set_speaking(True)
        agents[0].set_detail(sinew.Detail.NECK)
        agents[0].push("head", (0, 0, 5), 0.1)
        for frame in range(1, 31):
            world.move_roots(agents[:2], [[frame / 30, 0, 2 * i, 0] for i in range(2)])
            world.step(1 / 30)
        poses = world.read_bones(agents)
        self.assertEqual((poses.shape, poses.dtype), ((3, 78, 7), np.float32))
        np.testing.assert_allclose(poses[0, model.bones.index("pelvis"), :3], [1, 0.92, 0], atol=0.04)
        np.testing.assert_allclose(agents[1].read("gaze"), [0.7, 0, -0.714], atol=0.02)
        hand = model.channel_names("effectors").index("right_hand.x")
        np.testing.assert_allclose(agents[2].read("effectors")[hand : hand + 3], [0.35, 1.2, 4.2], atol=0.02)
        self.assertEqual(model.parents[model.bones.index("tibia_r")], model.bones.index("femur_r"))

        with sinew.World() as other:
            other.restore(world.save(), [model])
            np.testing.assert_array_equal(sinew.Agent(other, model, agents[1].id).read_bones(), poses[1])

    def test_mistakes_raise_and_a_world_keeps_its_model(self):
        with self.assertRaisesRegex(sinew.BadInputError, "neck"):
            sinew.Model("nekc")
        world = sinew.World()
        agent = world.add(sinew.Model("neck"), detail=sinew.Detail.NECK)
        with self.assertRaisesRegex(ValueError, "shape"):
            agent.look_at([1, 2])
        with self.assertRaisesRegex(ValueError, "finite"):
            world.move_roots([agent], [[np.nan, 0, 0, 0]])
        world.move_roots([agent], [[100, 0, 0, 0]])
        identity = agent.id
        del agent
        gc.collect()
        world.step(0.1)
        self.assertEqual(
            [(event.kind, event.agent) for event in world.events()], [(sinew.EventKind.TELEPORTED, identity)]
        )
        world.close()
        with self.assertRaisesRegex(sinew.BadInputError, "closed"):
            world.step(0.1)

    def test_things_skills_and_conditions(self):
        world, arm = sinew.World(), sinew.Model("arm")
        agent = world.add(arm, contact=sinew.ContactMode.EFFECTORS)
        ball = world.add_thing(sinew.Shape.SPHERE, [0.04], sinew.ThingState((0.35, 1.2, 0.2)), friction=0)
        agent.set_touching(True)
        world.step(3)
        start, end = world.contacts()
        self.assertEqual((start.agent, start.thing, start.ended, end.ended), (agent.id, ball.id, False, True))
        self.assertGreater(end.peak_force, 0.1)

        ball.write(sinew.ThingState((0.3, 1.3, 0.2), velocity=(0, -0.02, 0)))
        agent.reach_for("right_hand", ball)
        world.step(2)
        np.testing.assert_allclose(ball.read().position, (0.3, 1.26, 0.2), atol=1e-9)
        self.assertLess(np.linalg.norm(agent.read("effectors")[:3] - ball.read().position), 0.1)
        ball.remove()

        elbow = arm.channel_names("q").index("elbow_flexion_r")
        agent.set_condition(weakness=0.25)
        agent.hold("right_hand", 1)
        agent.pose({"elbow_flexion_r": 1})
        world.step(2)
        self.assertAlmostEqual(agent.read("q")[elbow], 1, delta=0.05)
        agent.track({"elbow_flexion_r": [1, 1.2, 1.4]}, 0.5)
        world.step(2)
        self.assertAlmostEqual(agent.read("q")[elbow], 1.4, delta=0.05)
        np.testing.assert_allclose(agent.read("capacity"), 0.75)
        with self.assertRaisesRegex(sinew.BadInputError, "no coordinate"):
            agent.pose({"elbow": 1})

    def test_a_head_watches_a_free_body_fall(self):
        world, human = sinew.World(), sinew.Model("human", free=True)
        world.add_thing(sinew.Shape.GROUND)
        limp = world.add(human, (2, 0, 0, 0), open_loop=True, contact=sinew.ContactMode.FULL)
        limp.push_bone("t6", (0, 0, 300), 0.2)
        head = world.add(sinew.Model("neck"))
        head.turn_head(yaw=0.5)
        world.step(2)
        self.assertLess(limp.read_bones()[human.bones.index("skull"), 1], 0.5)
        self.assertAlmostEqual(head.read("head")[4], np.sin(0.25), delta=0.01)
        head.watch(world.add_thing(sinew.Shape.POINT, state=sinew.ThingState((2, 1.7, 2))))
        head.set_attending(True)
        world.step(1)
        np.testing.assert_allclose(head.read("gaze"), [0.7, 0, 0.71], atol=0.05)
