"""The command of each rule: `python -m myopia.steps.NAME`. They are not part of the public interface."""
