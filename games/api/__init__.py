"""The REST API: one module for each resource, its serializers beside its views."""
