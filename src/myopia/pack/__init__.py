"""`myopia pack`: one file from which a co-author rebuilds a study's tables with no key, network or cost."""
