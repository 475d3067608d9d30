"""Reinforcement learning, bandits and imitation."""
