"""The steps that turn the checkout into a package for each system."""
