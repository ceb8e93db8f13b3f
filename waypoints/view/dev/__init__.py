"""What `play --dev` draws."""
