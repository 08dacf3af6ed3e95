"""Scripts that rebuild the shipped weights. Run each as `python -m recipes.NAME --data DIR`."""
