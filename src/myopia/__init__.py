"""The MYOPIA benchmark."""
