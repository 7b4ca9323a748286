# docs/staying-online.md says how to use this.
services:
  bot:
    build: .
    image: treasure-race
    user: "10001"
    env_file:
      - path: .env
        format: raw # or Compose would take a $ in a password for a variable
    volumes:
      - data:/data
    # Docker restarts at once, but the bot itself keeps within Discord's 1,000 sessions a day.
    restart: unless-stopped
    # Running races get 20 s to finish, and Docker would wait only 10.
    stop_grace_period: 40s
    logging:
      driver: local # which rotates its files

volumes:
  data:
    name: treasure-race # whatever the clone's folder is called
