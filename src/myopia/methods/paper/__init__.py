"""The paper's protocol: naming the class, and walking a tree."""
