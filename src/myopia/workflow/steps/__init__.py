"""The command of each rule. They are not part of the public interface."""
