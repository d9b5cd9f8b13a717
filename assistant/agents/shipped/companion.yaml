description: General conversation
tools: [guide]
strategy: reflexion
