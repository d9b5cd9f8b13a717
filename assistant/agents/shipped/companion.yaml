description: General conversation
strategy: reflexion
