"""Finds which of 300 plugins clash, eight runs at a time."""

from concurrent.futures import ThreadPoolExecutor

import inquest


def crashes(plugins: list[str]) -> bool:
    """Stands for starting the program with these plugins, and seeing whether it crashes."""
    return "plugin-99" in plugins or {"plugin-17", "plugin-256"} <= set(plugins)


with ThreadPoolExecutor(8) as executor:
    found = inquest.conflicts([f"plugin-{n}" for n in range(300)], crashes, executor=executor)

for conflict in found.conflicts:
    print(" + ".join(conflict))
print(f"after {found.cost.questions} runs; drop {', '.join(found.drop)}")
