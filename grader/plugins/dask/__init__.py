"""`--scheduler`: runs builds and jobs on a Dask cluster."""
