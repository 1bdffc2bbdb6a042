"""A host that uses every name and keyword of release 0.2.0's binding. Add to it, but change nothing that is here."""

import pathlib
import unittest

import numpy as np

import sinew

HUMAN = sinew.Model(body="human", nets=None, neck="neck", upper_body="upper-body")


class Client(unittest.TestCase):
    def test_a_model_describes_itself(self):
        self.assertEqual((len(HUMAN.bones), HUMAN.bones[0], HUMAN.parents[0]), (78, "pelvis", -1))
        self.assertEqual(HUMAN.channel_size(channel="activation"), 928)
        self.assertEqual(HUMAN.channel_names(channel="root"), ["x", "y", "z", "heading"])
        with self.assertRaises(sinew.BadInputError):
            sinew.Model(pathlib.Path("absent.osim"))
        self.assertTrue(issubclass(sinew.BadInputError, sinew.SinewError))

    def test_constants_keep_their_values(self):
        self.assertEqual([sinew.Detail[n] for n in ("FULL", "KINEMATIC", "NECK", "UPPER_BODY")], [0, 1, 2, 3])
        self.assertEqual([sinew.Engine[n] for n in ("AUTO", "ODE", "JOINT_SPACE")], [0, 1, 2])
        kinds = ("DIVERGED", "TELEPORTED", "JOSTLED", "EYE_CONTACT", "NOD")
        self.assertEqual([sinew.EventKind[n] for n in kinds], [1, 2, 3, 4, 5])

    def test_agents_walk_look_reach_and_are_restored(self):
        with sinew.World(timestep=0, seed=3, threads=2) as world:
            walker = world.add(model=HUMAN, root=(0, 0, 0, 0), detail=sinew.Detail.KINEMATIC, autonomous=True)
            reacher = world.add(HUMAN, (0, 0, 4, 0), detail=sinew.Detail.UPPER_BODY)
            world.set_interests(points=[[5, 2, 1, 0.5]])
            walker.set_detail(detail=sinew.Detail.NECK)
            walker.set_speaking(speaking=True)
            walker.look_at(point=(50, 1.6, -50))
            walker.push(effector="head", force=(0, 0, 5), seconds=0.1)
            reacher.reach(effector="right_hand", point=(0.35, 1.2, 4.2))
            reacher.set_tone(tone=0.4)
            for frame in range(1, 46):
                world.move_roots(agents=[walker], roots=[[frame / 30, 0, 0, 0]])
                world.step(seconds=1 / 30)
            np.testing.assert_allclose(walker.read(channel="root"), [1.5, 0, 0, 0], atol=0.02)
            np.testing.assert_allclose(walker.read("gaze"), [0.696, 0, -0.718], atol=0.03)
            hand = HUMAN.channel_names("effectors").index("right_hand.x")
            np.testing.assert_allclose(reacher.read("effectors")[hand : hand + 3], [0.35, 1.2, 4.2], atol=0.02)
            event = world.events()[0]
            self.assertEqual(
                event, sinew.Event(kind=sinew.EventKind.JOSTLED, agent=walker.id, other=0, time=event.time)
            )

            copy = sinew.World()
            copy.restore(data=world.save(), models=[HUMAN])
            again = sinew.Agent(world=copy, model=reacher.model, id=reacher.id)
            np.testing.assert_array_equal(again.read_bones(), world.read_bones(agents=[walker, reacher])[1])
            again.remove()
            self.assertRaises(sinew.BadInputError, again.read_bones)
            again.world.close()

    def test_an_open_loop_takes_excitations(self):
        world = sinew.World(timestep=0.002)
        agent = world.add(sinew.Model("arm"), engine=sinew.Engine.ODE, open_loop=True)
        agent.write(channel="excitation", values=np.full(42, 0.5))
        world.step(0.3)
        np.testing.assert_allclose(agent.read("activation"), 0.5, atol=0.01)


if __name__ == "__main__":
    unittest.main()
