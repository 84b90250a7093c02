"""Having a model write or repair trees, pools and trait tables."""
