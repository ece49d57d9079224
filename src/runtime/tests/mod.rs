mod crashes;
