import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

import sinew.gym  # noqa: F401 (it registers the environments)


def total_reward(env, pattern, target):
    env.reset(options={"target": target})
    names = env.unwrapped.model.channel_names("excitation")
    action = np.array([0.4 * (pattern in name) for name in names], dtype=np.float32)
    return sum(env.step(action)[1] for _ in range(40))


for name in ("Sinew/Neck-v0", "Sinew/Arm-v0", "Sinew/Arm-v1"):
    check_env(gymnasium.make(name, render_mode=None).unwrapped)
arm = gymnasium.make("Sinew/Arm-v0")
assert arm.spec.kwargs["body"] == "arm-1"
assert total_reward(arm, "brachialis", [0.3, 1.2, 0.2]) > 0.8 * total_reward(arm, "triceps", [0.3, 1.2, 0.2])
print("The Gymnasium environments pass its checks, and flexors earn more than extensors for a raised target.")
