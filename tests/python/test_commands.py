import gc
import os
import tempfile
import unittest
from pathlib import Path

import numpy as np

import sinew

GAIT = Path(os.environ.get("SINEW_REFERENCE", "absent")) / "gait/gait2354"
TURN = {"body": "neck", "duration": 1.5, "events": [{"at": 0, "head": {"yaw": np.float32(30)}}]}


class Commands(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)

    def test_a_run_gives_named_arrays_and_tells_its_progress(self):
        steps = []
        result = sinew.run(TURN, engine="joint-space", progress=lambda stage, done: steps.append(done))
        self.assertEqual(result.summary["engine"], "joint-space")
        self.assertEqual(result["motion"]["time"].shape, (151,))
        self.assertAlmostEqual(np.degrees(2 * np.arcsin(result["effectors"]["head.qy"][-1])), 30, delta=0.5)
        self.assertEqual(steps[-1], 1)
        with self.assertRaisesRegex(KeyError, "there are .*activation"):
            result["activations"]
        folder = result.path
        del result
        gc.collect()
        self.assertFalse(folder.exists())

    def test_a_scaled_body_and_a_motion_in_memory_are_analysed_as_their_files_are(self):
        subject = sinew.scale("arm", "-small arm.yaml", factors={"forearm": (1, 1.1, 1)}, keep_strength=True)
        factors = subject["factors"]
        np.testing.assert_allclose(factors["y"][factors["bone"] == "radius_r"], [1.1])
        Path("mine.csv").write_text("time,elbow_flexion_r (rad)\n0,0.5\n1,1.5\n")
        from_file = sinew.analyze("-small arm.yaml", "mine.csv", ".", static=True)
        from_memory = sinew.analyze(subject, {"time": [0, 1], "elbow_flexion_r": [0.5, 1.5]}, static=True)
        np.testing.assert_array_equal(from_file["activation"], from_memory["activation"])
        self.assertGreater(from_file["inverse_dynamics"]["elbow_flexion_r_moment"][1], 1)
        self.assertNotIn("mine", from_file)
        self.assertTrue(any("shoulder" in note for note in from_memory.notes), from_memory.notes)

    def test_a_scenario_in_memory_names_files_from_the_working_folder(self):
        subject = sinew.scale("neck", "mine.yaml", mass=60)
        for body in ("mine.yaml", subject):
            result = sinew.run({"body": body, "duration": 0.05, "control": {"voluntary": "none"}})
            self.assertEqual(result.summary["body"], "mine")

    @unittest.skipIf(os.environ.get("CMAKE_BUILD_TYPE") == "None", "an unoptimised program trains too slowly")
    def test_a_training_serves_as_nets(self):
        Path("short.yaml").write_text("format: 1\nlength: 0.1\n")
        nets = sinew.train("fish", "nets", config="short.yaml")
        swim = sinew.run({"body": "fish", "nets": nets, "duration": 2, "events": [{"at": 0, "swim": {"speed": 0.4}}]})
        self.assertGreater(sinew.evaluate("fish", nets=nets).summary["targets_reached"], 0.5)
        self.assertGreater(swim["swimmers"]["x"][-1], 0.3)
        self.assertEqual(swim["swimmers"]["id"][0], "fish")

    def test_errors_have_types(self):
        with self.assertRaisesRegex(sinew.BadInputError, "duration"):
            sinew.run({"body": "neck", "durration": 1})
        with self.assertRaisesRegex(sinew.BadInputError, "--engine"):
            sinew.run(TURN, engin="ode")
        with self.assertRaisesRegex(sinew.BadInputError, "one length"):
            sinew.analyze("arm", {"time": [0, 1], "elbow_flexion_r": [0.5]})
        with self.assertRaises(sinew.SinewError) as caught:
            sinew.train("neck", "nets", max_time="0.01s")
        self.assertNotIsInstance(caught.exception, sinew.BadInputError)

    def test_an_exception_in_the_progress_stops_a_training(self):
        def stop(stage, done):
            raise KeyboardInterrupt

        with self.assertRaises(KeyboardInterrupt):
            sinew.train("neck", "nets", threads=1, progress=stop)
        with self.assertRaises(ChildProcessError):
            os.waitpid(-1, os.WNOHANG)

    @unittest.skipUnless(GAIT.exists(), "the reference data is absent")
    def test_markers_become_joint_loads(self):
        with self.assertWarns(sinew.SinewWarning):  # the model's meshes are not there
            subject = sinew.scale(GAIT / "gait2354_simbody.osim", setup=GAIT / "subject01_Setup_Scale.xml")
            angles = sinew.ik(subject, GAIT / "subject01_walk1.trc", tasks=GAIT / "subject01_Setup_IK.xml")
            loads = sinew.analyze(subject, angles, loads=GAIT / "subject01_walk1_grf.xml", lowpass=6, from_=0.5)
        self.assertAlmostEqual(np.degrees(angles["motion"]["knee_angle_r"].min()), -70, delta=3)
        weights = abs(loads["joint_reactions"]["femur_r_fy"]).max() / (9.81 * subject.summary["mass"])
        self.assertTrue(2 < weights < 6, weights)
        self.assertAlmostEqual(loads["activation"]["time"][0], 0.5, delta=0.02)
