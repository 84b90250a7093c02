"""Trees, pools of questions and prompts, and what a reply to one of them means."""
