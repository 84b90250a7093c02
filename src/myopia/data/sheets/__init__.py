"""The cells of CSV files, plain lists and workbooks."""
